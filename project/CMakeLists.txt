logicov_layer(project)
target_link_libraries(logicov_project
  PUBLIC logicov_emit logicov_frontend logicov_measure logicov_solver nlohmann_json::nlohmann_json
  PRIVATE Boost::headers toolkit::clang Threads::Threads)
target_compile_definitions(logicov_project PRIVATE LOGICOV_VERSION="${PROJECT_VERSION}")
