// J0, J1, Y0 and Y1 up to 8, as polynomials in the distance from a centre.
// A piece that has a zero in or near it is centred there, so that its error is relative.

#define PIECE_TERMS 21

typedef struct {
    // It starts where the one before ends, or at zero.
    real end;
    wide centre;
    real terms[PIECE_TERMS];
} piece;

static constant piece J0[] = {
    {1.25, {0, 0}, {0x1p0, -0x1.46b0de779bc56p-60, -0x1.ffffffffffff5p-3, -0x1.e51205b136484p-47, 0x1.0000000010b78p-6,
     -0x1.32995b613b804p-39, -0x1.c71c70f5df353p-12, -0x1.6ed2f81aa9fbfp-35, 0x1.c71e2108492a9p-18,
     -0x1.5b6dcef6abfe5p-33, -0x1.2284e1029729p-24, -0x1.210c97a12aec6p-33, 0x1.261c420122391p-31,
     -0x1.436889750351cp-36}},
    {3.75, {0x1.33d152e971b4p1, -0x1.0f539d7da258ep-53}, {0, -0x1.09cdb3655128p-1, 0x1.ba1deea02949p-4,
     0x1.cfae864368cfep-5, -0x1.1bb1cbe1a3d61p-7, -0x1.1f992590cbe58p-9, 0x1.15382ba03f192p-12, 0x1.6ed3b9eab1aa8p-15,
     -0x1.232c77ab3046dp-18, -0x1.1cce2d1cfaa4cp-21, 0x1.7ff96e42ea0e4p-25, 0x1.295016b2746f4p-28,
     -0x1.5c1ae690b4af7p-32, -0x1.bcdcfbaf8c565p-36, 0x1.c46fc5642c6fep-40, 0x1.c1df9be9b763ap-44}},
    {6.75, {0x1.6148f5b2c2e45p2, 0x1.75054cd60a517p-54}, {0, 0x1.5c6e60a097823p-2, -0x1.f8f72e7a848dap-6,
     -0x1.b2150cb41e90ep-5, 0x1.2f7ffe9025474p-8, 0x1.27e31fe9ac56bp-9, -0x1.6f641f4173ea8p-13, -0x1.863f481cce317p-15,
     0x1.ad77d72bbefecp-19, 0x1.32e6daab7faep-21, -0x1.2da371454b24fp-25, -0x1.41d79d13f6df8p-28, 0x1.1cfe044adaa2ep-32,
     0x1.e31ad0f1e785ap-36, -0x1.819ce75b6bdd3p-40, -0x1.10c09aba9d4d9p-43, 0x1.f9b2c63ea92d1p-49}},
    {8, {0x1.14eb56cccdecap3, -0x1.51970714c7c25p-52}, {0, -0x1.15f7977a41943p-2, 0x1.00f7fd18272fap-6,
     0x1.68b98551c6787p-5, -0x1.48e621fba326ap-9, -0x1.0e0d35c3973a4p-9, 0x1.d79dfca1d9b5bp-14, 0x1.78121eafec3bap-15,
     -0x1.3245f88d76927p-19, -0x1.2ee1e270c2b2ep-21, 0x1.e9b1bb87deb75p-26, 0x1.6328752c3b27fp-28,
     -0x1.3711bfaf9ec79p-33, -0x1.ce7589f8ec034p-36}},
};

static constant piece J1[] = {
    {2.25, {0, 0}, {0, 0x1p-1, -0x1.34457a04d5abbp-51, -0x1.ffffffffff60bp-5, -0x1.03b632a7e8454p-42,
     0x1.55555558cb7cfp-9, -0x1.c6a4bc6f127d1p-38, -0x1.c71c6847575fdp-15, -0x1.16120e6ab9ed8p-35,
     0x1.6c1c5ab1a3916p-21, -0x1.49f5c84f83fefp-35, -0x1.82a99cd0d2769p-28, -0x1.94e1fde0e0606p-37,
     0x1.48047e35570f9p-35, -0x1.9ade72ee8e267p-41, -0x1.587f7ec2ad7e9p-44}},
    {5.25, {0x1.ea75575af6f09p1, -0x1.60155a9d1b256p-53}, {0, -0x1.9c6cf582cbf7fp-2, 0x1.ae8a39f51acf9p-5,
     0x1.b589d1da138d8p-5, -0x1.537544c331771p-8, -0x1.24b340995758ap-9, 0x1.6e4c2d5310de8p-13, 0x1.83a06e2f380edp-15,
     -0x1.9799d4a1f1b0ep-19, -0x1.33825c1ceba8ap-21, 0x1.170685fe7ee9fp-25, 0x1.4569561b5a37cp-28,
     -0x1.03b5e6d6409f1p-32, -0x1.ec2df0fbd3a46p-36, 0x1.5d6b193bbe66cp-40, 0x1.0fd399bf133cp-43,
     -0x1.34efdc3630fdfp-48}},
    {8, {0x1.c0ff5f3b4725p2, -0x1.b226d9d243827p-54}, {0, 0x1.33518b3874e8ap-2, -0x1.5e70dc60362c8p-6,
     -0x1.80c83bdeee5b3p-5, 0x1.9a4b292e3e4a9p-9, 0x1.13fbc7d69860ep-9, -0x1.07358bbdec37bp-13, -0x1.796a75200d198p-15,
     0x1.4255b035ca5bcp-19, 0x1.3026e147c18cp-21, -0x1.d48de29be79d9p-26, -0x1.44640792c3384p-28, 0x1.c63143840a932p-33,
     0x1.ed049b64d3cdcp-36, -0x1.3ab51cf5a8bb2p-40, -0x1.24419fcd9f82p-43, 0x1.d1fc43d9bfd76p-50}},
};

// The first piece fits Y0 - (2 / pi) J0 ln x.
static constant piece Y0[] = {
    {0.625, {0, 0}, {-0x1.2e4d699cbd01fp-4, 0x1.8e198c938a3e7p-55, 0x1.6bbcb4103409ap-3, 0x1.919c08b6bcb31p-41,
     -0x1.075b1bc335953p-6, 0x1.426dad0e5d5e5p-33, 0x1.1a61e972455f7p-11, 0x1.98fbcedd50306p-29, -0x1.3ecf731332677p-17,
     0x1.054d04d737571p-27, 0x1.aa6ab6f68a31cp-24}},
    {1.125, {0x1.c982eb8d417eap-1, 0x1.ea9d270347f83p-56}, {0, 0x1.c24371844b88ap-1, -0x1.f7e38a46d7102p-2,
     0x1.c3b1338af4252p-3, -0x1.cf18e6a4b3777p-3, 0x1.c068086bba33ep-3, -0x1.a396a805c4415p-3, 0x1.9424b980cc9ecp-3,
     -0x1.8d35b459a377ap-3, 0x1.8c08b35912165p-3, -0x1.8f7e4737a5b75p-3, 0x1.96e4895a136a7p-3, -0x1.a1b1a1f1e4338p-3,
     0x1.af0a776c0f108p-3, -0x1.c19f6d21c6368p-3, 0x1.e256d96f2b6c5p-3, -0x1.dceafa6c757bdp-3, 0x1.7ceda67501659p-3,
     -0x1.625fc320015a7p-2, 0x1.36dd3f1254e34p-1}},
    {1.875, {0x1.8p0, 0}, {0x1.87a0b0d068368p-2, 0x1.a6343b92d8b0fp-2, -0x1.508c6c43d1ab9p-2, 0x1.1d909457a4b23p-5,
     -0x1.a84071e30c5a3p-7, 0x1.0811e2e0ae322p-6, -0x1.30a71c3ba708ep-7, 0x1.507e4f115547bp-8, -0x1.8bf6d73367929p-9,
     0x1.d92a0a56a54eap-10, -0x1.1d11d6fac7a35p-10, 0x1.5a83c711fbcb6p-11, -0x1.a86db0d8895b1p-12,
     0x1.061c11c4145a9p-12, -0x1.45151e1044c95p-13, 0x1.8718252cdd6e5p-14, -0x1.e6c9d28d6c39ep-15,
     0x1.9ac447d3856c1p-15, -0x1.06eac5dfcc071p-15}},
    {3, {0x1.3p1, 0}, {0x1.068b13f5a6b1p-1, -0x1.6b450e1e688eep-4, -0x1.e6d8fe030c7b8p-3, 0x1.74f0bf26a72d5p-5,
     0x1.18049b1629fa6p-7, -0x1.3ad36aa2dfb12p-13, -0x1.c8b7fe0bfc1f3p-11, 0x1.e72890f02c338p-13,
     -0x1.20faa6934ff8fp-14, 0x1.cff63505a63ddp-16, -0x1.6a69ad4e9519p-17, 0x1.164e4c07b81dfp-18, -0x1.af6c46ddca74p-20,
     0x1.4f8723fe9cb51p-21, -0x1.05c8e517c1109p-22, 0x1.b34808ffc144bp-24, -0x1.7c7fad1a7826fp-25,
     0x1.aca3fc452f38bp-27}},
    {5, {0x1.fa9534d98569cp1, -0x1.f06ae7804384ep-54}, {0, -0x1.9c34256a12a0cp-2, 0x1.a09c929036803p-5,
     0x1.df6d59bf50f31p-5, -0x1.c116fdc599ffcp-8, -0x1.1e32bc4f02eeep-9, 0x1.99827654e8e52p-13, 0x1.ab2c2002a4d51p-15,
     -0x1.486374bcac435p-18, -0x1.3b2194356c07ap-22, -0x1.776695e7d2a76p-26, 0x1.4534598a02503p-26,
     -0x1.f72c38feb3a56p-29, 0x1.a4e5abb75bc77p-31, -0x1.8eb6958a750aep-33, 0x1.8c97a46b311e2p-35,
     -0x1.d748cdc5c1ecap-37, 0x1.8507f33e4ae48p-39}},
    {8, {0x1.c581dc4e72103p2, -0x1.9774a495f56cfp-54}, {0, 0x1.334cca0697a5bp-2, -0x1.5aef611fc4d54p-6,
     -0x1.8969c64cbf45bp-5, 0x1.b2f14a95524b3p-9, 0x1.1d35e85fde7e7p-9, -0x1.26dd71e3791e3p-13, -0x1.8177e4fe8aa6ap-15,
     0x1.6a92271f7169cp-19, 0x1.34aa756b4e931p-21, -0x1.0a280bbe03863p-25, -0x1.442a12fb044dcp-28,
     0x1.fa662efaa1646p-33, 0x1.f116003e27c9dp-36, -0x1.7178dfe710b93p-40, -0x1.f7f64259fc4c6p-44,
     0x1.f2b5602e79c32p-48, 0x1.3f6542ff62792p-50}},
};

// The first piece fits Y1 - (2 / pi) (J1 ln x - 1 / x).
static constant piece Y1[] = {
    {1.5, {0, 0}, {0, -0x1.91866143cbc8ap-3, -0x1.cd53519dafd22p-49, 0x1.bd3975c75f787p-5, -0x1.e6e2d5c5aa5cep-40,
     -0x1.835b976c916ffp-9, -0x1.01a53210ae486p-34, 0x1.2c7dee2f35854p-14, -0x1.618872831e6b4p-32,
     -0x1.0a5b51da668b6p-20, -0x1.9521e7683174dp-32, 0x1.3a42fa2fcce31p-27, -0x1.4ff081ed5d781p-34,
     -0x1.7acb498ed3dd6p-35}},
    {2.75, {0x1.193bed4dff243p1, -0x1.bd1e50d219bfdp-55}, {0, 0x1.0aa48442f014bp-1, -0x1.e56f82217b8e3p-4,
     -0x1.0d2af4e9325b8p-5, -0x1.3a6dec3732759p-8, 0x1.e671c7d1761a7p-8, -0x1.5429dc5672501p-9, 0x1.17ab4acc5ef1fp-10,
     -0x1.0b2d88f0c6dfap-11, 0x1.eea7d2ae6efadp-13, -0x1.c3fa473e3f058p-14, 0x1.9d1428a59450ap-15,
     -0x1.796a72a6e7123p-16, 0x1.58a4b7fc4c3d4p-17, -0x1.389e117ce7feap-18, 0x1.1bbeaaeb4d59cp-19,
     -0x1.17aae8a77809bp-20, 0x1.f6d74c15441c9p-22, -0x1.6d4f3aebef9fcp-24, 0x1.8cb5b5ba9ece8p-24,
     -0x1.18ed787762f69p-23}},
    {4.25, {0x1.cp1, 0}, {0x1.a4086ec01970fp-2, 0x1.26323c912cfc9p-4, -0x1.96c23090fdd7ap-3, 0x1.763615f309f89p-8,
     0x1.94d475751e803p-7, -0x1.0e74389b12f8cp-15, -0x1.ed7016987d1ddp-12, 0x1.204910227c419p-15,
     -0x1.48859d367821ep-20, 0x1.0d4ef5fee7ab2p-19, -0x1.6e5e10e15feddp-21, 0x1.831d8a4329a8ep-23,
     -0x1.b76ba74dc4cedp-25, 0x1.fd7109c93bd9p-27, -0x1.1f24946933644p-28, 0x1.4874cb53506d9p-30,
     -0x1.d5dce354c4adcp-32, 0x1.1062575696054p-33}},
    {6.75, {0x1.5b7fe4e87b02ep2, 0x1.dfe7bac228e8cp-52}, {0, -0x1.5c7c556f0c19ap-2, 0x1.00b9f8571ca25p-5,
     0x1.a15d92dfe3e54p-5, -0x1.10a329e2c29f6p-8, -0x1.1be6db9926455p-9, 0x1.337c7e13ff433p-13, 0x1.85b940eef903cp-15,
     -0x1.806191bec6009p-19, -0x1.255e6f5d884afp-21, 0x1.b62d57b3110cep-26, 0x1.80b35aa2a1499p-28,
     -0x1.a81a16df64ef2p-32, 0x1.368db26d92e2ap-39, -0x1.301dba060e117p-38, 0x1.4f9237924a5aap-40,
     -0x1.12b57a403453dp-42, 0x1.46dde9c0c0934p-45}},
    {8, {0x1.13127ae6169b4p3, 0x1.479cc068d9046p-52}, {0, 0x1.15f993fcd1ce8p-2, -0x1.02b393500c3a6p-6,
     -0x1.6395e019e1289p-5, 0x1.3ced1f05e3994p-9, 0x1.07a65fc34e5ffp-9, -0x1.b51278b801889p-14, -0x1.6f87270518f9p-15,
     0x1.16d332d63b629p-19, 0x1.2a6eb02629e77p-21, -0x1.b85e8513236bdp-26, -0x1.5a3c70de51499p-28,
     0x1.1d21ed45b7fb4p-33, 0x1.cad2e8fb7f026p-36}},
};
