# Parsing the libraries' headers takes half of the compiler's time, so each set of them is parsed once.

set(LOGICOV_COMMON_HEADERS
  <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <optional> <ranges> <set>
  <span> <sstream> <string> <unordered_map> <vector> <fmt/format.h> <fmt/ranges.h> <nlohmann/json.hpp>)

# Makes the set of precompiled headers NAME, from the common HEADERS and the given ones, which LIBRARIES provide.
function(logicov_header_set name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}_headers.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_library(logicov_${name}_headers OBJECT "${source}")
  target_link_libraries(logicov_${name}_headers PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${arg_LIBRARIES})
  target_precompile_headers(logicov_${name}_headers PRIVATE ${LOGICOV_COMMON_HEADERS} ${arg_HEADERS})
  # Without a time stamp, the same headers give the same file, and ccache finds what was compiled with it
  # in the same folder.
  target_compile_options(logicov_${name}_headers PRIVATE
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()

function(logicov_use_header_set target name)
  target_precompile_headers(${target} REUSE_FROM logicov_${name}_headers)
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()

logicov_header_set(common)
logicov_header_set(clang LIBRARIES toolkit::clang HEADERS
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/ExprCXX.h>
  <clang/Frontend/CompilerInstance.h> <clang/Lex/Preprocessor.h> <llvm/IR/IRBuilder.h>)
