%k = OpFunction %void None %takes_ints
%out = OpFunctionParameter %global_int
%entry = OpLabel
