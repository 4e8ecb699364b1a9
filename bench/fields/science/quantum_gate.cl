// Quantum computing: a rotation of one qubit of a state vector, in double precision.
kernel void quantum_gate(global double2 *out, global const double2 *state, int qubit, float angle)
{
    size_t i = get_global_id(0), bit = (size_t)1 << qubit;
    size_t zero = (i & (bit - 1)) | (i >> qubit << (qubit + 1)), one = zero | bit;
    double c = cos((double)angle), s = sin((double)angle);
    double2 a = state[zero], b = state[one];
    out[zero] = c * a + s * (double2)(b.y, -b.x);
    out[one] = c * b + s * (double2)(a.y, -a.x);
}
