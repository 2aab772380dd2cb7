add_subdirectory(libc)
add_subdirectory(libcpp)
logicov_layer(solver)
target_link_libraries(logicov_solver PUBLIC logicov_logic PRIVATE logicov_libc logicov_libcpp Boost::headers toolkit::llvm toolkit::z3)
