suites += {
  'operator_kernels': files('kernels.cpp', 'pointer_copies.cpp'),
  'operator_plans': files('context_builder.cpp', 'definitions.cpp', 'helpers.cpp', 'plans.cpp', 'tiling_data.cpp'),
}
