// program-1.bin was made from this file, with -cl-std=CL3.0, and must go on working.

global int total = 100;
global int *global counter = &total;

kernel void k(global int *out, int step) {
  local int shared[8];
  size_t i = get_local_id(0);
  shared[i] = step * i + (int)sqrt(16.f + out[i]);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = shared[7 - i] + *counter + sub_group_reduce_add(1);
}

kernel void rows(global float4 *out, global const float *in, int n) {
  float sum = 0;
  for (int j = get_global_id(0); j < n; j++)
    sum += in[j] > 0 ? exp(in[j]) : in[j] * in[j];
  out[get_global_id(0)] = (float4)(sum, -sum, 0, 1);
}
