logicov_layer(emit)
target_link_libraries(logicov_emit PUBLIC logicov_logic PRIVATE nlohmann_json::nlohmann_json)
logicov_embed(logicov_emit support_header "${CMAKE_CURRENT_SOURCE_DIR}/support/logicov.h")
