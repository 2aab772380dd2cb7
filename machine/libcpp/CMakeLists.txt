# The compiled part of libstdc++ as the executor sees it. Its templates come from the real headers.
logicov_models(libcpp *.cc -std=gnu++17 -D_GLIBCXX_ASSERTIONS -Wno-unused-parameter)
