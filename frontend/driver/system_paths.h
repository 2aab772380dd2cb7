#pragma once

#include <string>
#include <string_view>

namespace logicov::frontend {

/// Where a file that came with our Clang would be if Clang were installed in `/usr`. Other paths stay as they
/// are. A conda environment has its own C library, so `ENV/TRIPLE/sysroot/usr/include/stdio.h` gives
/// `/usr/include/stdio.h`, and `ENV/lib/clang/22/include/stddef.h` gives
/// `/usr/lib/clang/22/include/stddef.h`.
std::string as_system_path(std::string_view real_path);

}  // namespace logicov::frontend
