# All that logicov needs to build and run on x86-64 Linux, for systems other than Debian and Ubuntu.
#
#   conda env create --file environment.yml && conda activate logicov && ./run --version
name: logicov
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangdev=22
  - llvmdev=22
  - compiler-rt=22
  # Clang reads the user's C++ with this compiler's libstdc++, which must be older than Clang.
  - gxx=15
  - catch2
  - ccache
  - cli11
  - cmake>=3.25
  - fmt
  - gmock
  - gtest
  - libboost-headers
  - libz3
  - libzip
  - make
  - ninja
  - nlohmann_json
  - pugixml
  - python>=3.10
  - tomlplusplus
