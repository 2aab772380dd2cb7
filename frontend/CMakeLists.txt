logicov_layer(frontend HEADER_SET clang)
target_link_libraries(logicov_frontend PUBLIC logicov_model PRIVATE toolkit::clang)
target_compile_definitions(logicov_frontend PRIVATE
  LOGICOV_CLANG="${LOGICOV_CLANG}" LOGICOV_LLVM_PREFIX="${LOGICOV_LLVM_PREFIX}")
