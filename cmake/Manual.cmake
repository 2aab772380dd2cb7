find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(LOGICOV_MANUAL "${PROJECT_BINARY_DIR}/manual")

# Each time that TARGET is linked, turns its --help into a man page and shell completion in LOGICOV_MANUAL.
# So they cannot go stale, and a build of the program alone is ready to install.
function(logicov_derive_manual target)
  set(folder "${PROJECT_SOURCE_DIR}/packaging/manual")
  file(GLOB writers CONFIGURE_DEPENDS "${folder}/*.py")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${writers})
  add_custom_command(
    TARGET ${target} POST_BUILD
    COMMAND Python3::Interpreter -B "${folder}/write_manual.py" "$<TARGET_FILE:${target}>" "${LOGICOV_MANUAL}"
    VERBATIM)
endfunction()
