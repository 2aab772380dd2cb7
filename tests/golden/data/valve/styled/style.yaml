BasedOnStyle: LLVM
ColumnLimit: 60
IndentWidth: 4
BreakBeforeBraces: Allman
NamespaceIndentation: All
