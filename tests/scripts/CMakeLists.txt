add_test(NAME "scripts: run installs, builds and runs" COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run_test.sh")
