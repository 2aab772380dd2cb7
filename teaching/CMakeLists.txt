logicov_layer(teaching)
target_link_libraries(logicov_teaching PUBLIC logicov_project PRIVATE Boost::headers pugixml::pugixml toolkit::llvm toolkit::zip)
