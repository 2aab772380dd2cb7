logicov_layer(cli)
target_link_libraries(logicov_cli
  PUBLIC logicov_project logicov_teaching logicov_editor CLI11::CLI11
  PRIVATE tomlplusplus::tomlplusplus toolkit::llvm Threads::Threads)
target_compile_definitions(logicov_cli PRIVATE LOGICOV_VERSION="${PROJECT_VERSION}")

add_executable(logicov main.cpp)
target_link_libraries(logicov PRIVATE logicov_cli)
logicov_derive_manual(logicov)
