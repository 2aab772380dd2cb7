logicov_layer(measure)
target_link_libraries(logicov_measure PUBLIC logicov_frontend logicov_logic PRIVATE toolkit::llvm)
target_compile_definitions(logicov_measure PRIVATE LOGICOV_CLANG="${LOGICOV_CLANG}")
logicov_embed(logicov_measure probe_runtime "${CMAKE_CURRENT_SOURCE_DIR}/runtime.c")
