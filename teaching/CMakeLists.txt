logicov_layer(teaching)
target_link_libraries(logicov_teaching PUBLIC logicov_project PRIVATE Boost::headers toolkit::llvm)
logicov_embed(logicov_teaching exercise_programs "${CMAKE_CURRENT_SOURCE_DIR}/exercise_programs.txt")
