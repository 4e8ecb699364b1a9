OpStore %mine %result
OpReturn
OpFunctionEnd
