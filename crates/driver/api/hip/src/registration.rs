//! The calls that clang's code makes, in HIP and CUDA alike. Some get further arguments, which Keel does not read.

use keel_ffi::table::c::*;
use keel_hip_cuda::modules::Wrapper;
use keel_hip_cuda::{last_error, launch, modules};

use crate::runtime::Hip;

keel_ffi::table! {
    name: "registration", status: int, per_thread_macro: "", run: last_error::run::<Hip>;
    constants {}
    enums {}
    aliases {}
    structs {
        struct __keel_image_wrapper as Wrapper {
            magic: int, version: int, image: const_void_ptr,
        }
    }
    calls {
        "For the compiler" {
            __hipPushCallConfiguration(
                grid: dim3, block: dim3, shared_bytes: size_t = 0, stream: Address = 0,
            ) => launch::push_configuration;
            __hipPopCallConfiguration(
                grid: Out<dim3>, block: Out<dim3>, shared_bytes: Out<size_t>, stream: Out<void_ptr>,
            ) => launch::pop_configuration;
            __hipRegisterFatBinary(wrapper: In<__keel_image_wrapper>) -> void_ptr => modules::register_image;
            __hipUnregisterFatBinary(image: Address) => modules::unregister_image;
            __hipRegisterFunction(image: Address, key: ConstAddress, name: Text) => modules::register_symbol;
            __hipRegisterVar(image: Address, key: ConstAddress, name: Text) => modules::register_symbol;
            __hipRegisterManagedVar(
                image: Address, pointer: Out<void_ptr>, initial: InBytes, name: Text, size: size_t, alignment: unsigned,
            ) => modules::register_managed;
        }
    }
}
