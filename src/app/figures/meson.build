app_sources += files('profiler.c')
