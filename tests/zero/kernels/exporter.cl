global int total = 100;

int count(int more) { return total += more; }

kernel void peek(global int *out) { *out = total; }
