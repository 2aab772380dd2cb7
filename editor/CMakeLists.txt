logicov_layer(editor)
target_link_libraries(logicov_editor PUBLIC logicov_project PRIVATE Boost::headers toolkit::llvm Threads::Threads)
