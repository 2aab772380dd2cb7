logicov_layer(solver)
target_link_libraries(logicov_solver PUBLIC logicov_logic PRIVATE toolkit::llvm toolkit::z3)
