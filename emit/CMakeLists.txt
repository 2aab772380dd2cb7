logicov_layer(emit)
target_link_libraries(logicov_emit PUBLIC logicov_logic PRIVATE nlohmann_json::nlohmann_json)
