logicov_layer(solver)
target_link_libraries(logicov_solver PUBLIC logicov_machine PRIVATE Boost::headers toolkit::llvm toolkit::z3)
