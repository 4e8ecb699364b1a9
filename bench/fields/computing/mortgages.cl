// Banking: the interest that each loan pays until it is settled.
typedef struct { float balance, rate, payment; int months; } Loan;

kernel void mortgages(global float *interest, global const Loan *loans)
{
    Loan loan = loans[get_global_id(0)];
    float paid = 0.0f;
    for (int m = 0; m < loan.months && loan.balance > 0.0f; m++) {
        float due = loan.balance * loan.rate;
        paid += due;
        loan.balance += due - loan.payment;
    }
    interest[get_global_id(0)] = paid;
}
