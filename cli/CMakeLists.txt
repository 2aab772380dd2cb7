logicov_layer(cli)
target_link_libraries(logicov_cli 
  PUBLIC logicov_emit logicov_frontend logicov_measure logicov_solver CLI11::CLI11
  PRIVATE nlohmann_json::nlohmann_json toolkit::llvm Threads::Threads)
target_compile_definitions(logicov_cli PRIVATE LOGICOV_VERSION="${PROJECT_VERSION}")

add_executable(logicov main.cpp)
target_link_libraries(logicov PRIVATE logicov_cli)
