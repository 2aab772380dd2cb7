# The build runs this script for logicov_add_tests(), in the project's top folder. It runs `logicov generate`
# if `when` says so: `always`, if the tests are `missing`, or if they are missing or `stale`.
cmake_minimum_required(VERSION 3.23...3.25)

foreach(setting target options sources directory config database)
  file(READ "${work}/settings/${setting}" ${setting})
endforeach()
file(READ "${work}/settings/inputs-${configuration}" inputs)

# Sets `commands` and `files` to the target's C and C++ entries in the database, since another target may
# compile the same source with other flags.
function(select_commands)
  file(READ "${database}" text)
  # string(JSON) would parse the whole database again for each entry. So it is cut where CMake breaks its lines,
  # with the characters that mean something in a list written as JSON's escapes.
  string(REPLACE ";" "\\u003b" text "${text}")
  string(REPLACE "[" "\\u005b" text "${text}")
  string(REPLACE "]" "\\u005d" text "${text}")
  string(REGEX MATCHALL "\n{(\n [^\n]*)+\n}" entries "${text}")
  set(commands "")
  set(files "")
  set(absent "${sources}")
  foreach(entry IN LISTS entries)
    string(FIND "${entry}" "${objects}" position)
    if(position EQUAL -1)
      continue()
    endif()
    string(JSON file GET "${entry}" file)
    if(NOT file MATCHES "\\.(c|C|cc|cpp|cxx|c\\+\\+)$" OR file MATCHES "/cmake_pch\\.[^/]*$"
       OR (sources AND NOT file IN_LIST sources))
      continue()
    endif()
    list(REMOVE_ITEM absent "${file}")
    list(APPEND commands "${entry}")
    cmake_path(RELATIVE_PATH file)
    list(APPEND files "${file}")
  endforeach()
  if(absent)
    message(FATAL_ERROR "logicov_add_tests: `${target}` does not compile ${absent}")
  elseif(NOT files)
    message(FATAL_ERROR "logicov_add_tests: `${target}` has no C or C++ source")
  endif()
  list(JOIN commands "," commands)
  set(commands "${commands}" PARENT_SCOPE)
  set(files "${files}" PARENT_SCOPE)
endfunction()

# Two build jobs must not write the same tests at once.
file(LOCK "${work}/lock")
set(state "${options}\n${sources}\n${directory}\n")
foreach(input IN LISTS inputs config logicov)
  file(TIMESTAMP "${input}" time "%s.%f" UTC)
  string(APPEND state "${time} ${input}\n")
endforeach()
if(EXISTS "${work}/state")
  file(READ "${work}/state" last_state)
endif()
if(EXISTS "${directory}/CMakeLists.txt"
   AND (when STREQUAL "missing" OR (when STREQUAL "stale" AND state STREQUAL last_state)))
  return()
endif()

select_commands()
if(NOT sources)
  set(files "")  # The whole database, and so the headers too.
endif()
file(WRITE "${work}/compile_commands.json" "[${commands}\n]\n")
separate_arguments(passing_options UNIX_COMMAND "$ENV{LOGICOV_OPTIONS}")
cmake_path(RELATIVE_PATH directory OUTPUT_VARIABLE output)
file(REMOVE "${work}/state")
execute_process(
  COMMAND "${logicov}" generate ${files} -p "${work}" -o "${output}" ${passing_options} ${options}
  RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "logicov generate ended with status ${status} for `${target}`")
endif()
file(WRITE "${work}/state" "${state}")
