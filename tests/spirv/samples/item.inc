; The work-item's number is %i, and its element of the argument %out is at %mine.
%ids = OpLoad %long3 %global_id
%id = OpCompositeExtract %long %ids 0
%i = OpUConvert %int %id
%mine = OpInBoundsPtrAccessChain %global_int %out %id
