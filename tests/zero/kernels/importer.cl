int count(int more);

kernel void counting(global int *out) { *out = count(*out); }
