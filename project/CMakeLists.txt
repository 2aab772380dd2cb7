logicov_layer(project)
target_link_libraries(logicov_project
  PUBLIC logicov_emit logicov_frontend logicov_measure logicov_solver nlohmann_json::nlohmann_json
  PRIVATE Boost::headers tomlplusplus::tomlplusplus toolkit::clang Threads::Threads)
foreach(name IN ITEMS conditions.c impossible.c rare_inputs.c machine.c floating.c stubs.c undefined.c objects.cc)
  cmake_path(GET name STEM stem)
  logicov_embed(logicov_project ${stem}_case "${CMAKE_CURRENT_SOURCE_DIR}/self_test/cases/${name}")
endforeach()
target_compile_definitions(logicov_project PRIVATE LOGICOV_VERSION="${PROJECT_VERSION}")
