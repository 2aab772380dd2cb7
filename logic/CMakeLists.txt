logicov_layer(logic)
target_link_libraries(logicov_logic PUBLIC logicov_model PRIVATE Boost::headers)
