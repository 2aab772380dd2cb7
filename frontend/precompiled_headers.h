// Has Clang read the text of a precompiled header, so that the functions in it are seen like any others.
#pragma once

namespace clang {
class CompilerInvocation;
}

namespace logicov {

void read_precompiled_headers_as_text(clang::CompilerInvocation& invocation);

}  // namespace logicov
