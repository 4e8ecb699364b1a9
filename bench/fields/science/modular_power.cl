// Number theory: powers modulo a prime, by squaring, with 64-bit products.
kernel void modular_power(global uint *out, global const uint *bases, global const uint *exponents, uint prime)
{
    size_t i = get_global_id(0);
    ulong base = bases[i] % prime, result = 1;
    for (uint e = exponents[i]; e; e >>= 1) {
        if (e & 1)
            result = result * base % prime;
        base = base * base % prime;
    }
    out[i] = result;
}
