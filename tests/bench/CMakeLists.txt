# Six programs hold each theme of the campaign twice.
add_test(NAME "bench: native runs of random programs meet nothing infeasible"
  COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/bench/random_proofs.py" "$<TARGET_FILE:logicov>"
          "${CMAKE_CURRENT_BINARY_DIR}/random_proofs" --programs 6)
set_tests_properties("bench: native runs of random programs meet nothing infeasible"
  PROPERTIES ENVIRONMENT "LOGICOV_CLANG=${LOGICOV_CLANG}")

foreach(target IN ITEMS powerpc avr)
  add_test(NAME "bench: emulated runs for ${target} meet nothing infeasible"
    COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/bench/random_proofs.py" "$<TARGET_FILE:logicov>"
            "${CMAKE_CURRENT_BINARY_DIR}/${target}_proofs" --target ${target} --programs 1 --seed 2 --calls 500)
endforeach()
