check_dep = declare_dependency(dependencies: input_dep)
