add_subdirectory(libc)
logicov_layer(solver)
target_link_libraries(logicov_solver PUBLIC logicov_logic PRIVATE logicov_libc Boost::headers toolkit::llvm toolkit::z3)
