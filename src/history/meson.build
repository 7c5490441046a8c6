history_dep = declare_dependency(dependencies: check_dep)
