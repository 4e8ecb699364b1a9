OpDecorate %global_id BuiltIn GlobalInvocationId
%void = OpTypeVoid
%bool = OpTypeBool
%char = OpTypeInt 8 0
%short = OpTypeInt 16 0
%int = OpTypeInt 32 0
%long = OpTypeInt 64 0
%float = OpTypeFloat 32
%long3 = OpTypeVector %long 3
%input_long3 = OpTypePointer Input %long3
%global_int = OpTypePointer CrossWorkgroup %int
%takes_ints = OpTypeFunction %void %global_int
%int_to_int = OpTypeFunction %int %int
%c0 = OpConstant %int 0
%c1 = OpConstant %int 1
%c2 = OpConstant %int 2
%c3 = OpConstant %int 3
%global_id = OpVariable %input_long3 Input
