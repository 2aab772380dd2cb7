logicov_layer(frontend HEADER_SET clang)
target_link_libraries(logicov_frontend PUBLIC logicov_model PRIVATE toolkit::clang)
# The library models for another machine are compiled at run time, from these sources.
file(GLOB models CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/machine"
  "${PROJECT_SOURCE_DIR}/machine/libc/*.[ch]" "${PROJECT_SOURCE_DIR}/machine/libcpp/*.cc" "${PROJECT_SOURCE_DIR}/machine/libcpp/*.h")
string(ASCII 12 form_feed)
set(bundle "${CMAKE_CURRENT_BINARY_DIR}/model_sources.txt")
file(WRITE "${bundle}.new" "")
foreach(model IN LISTS models)
  file(READ "${PROJECT_SOURCE_DIR}/machine/${model}" text)
  file(APPEND "${bundle}.new" "${form_feed}${model}\n${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/machine/${model}")
endforeach()
file(COPY_FILE "${bundle}.new" "${bundle}" ONLY_IF_DIFFERENT)
logicov_embed(logicov_frontend model_sources "${bundle}")

target_compile_definitions(logicov_frontend PRIVATE
  LOGICOV_CLANG="${LOGICOV_CLANG}" LOGICOV_LLVM_PREFIX="${LOGICOV_LLVM_PREFIX}")
