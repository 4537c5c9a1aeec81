// The flags of nvcc, past and present, that do nothing here. Each is written as its spellings, and a final `=` says
// that it takes a value.

export interface InertFlags {
  readonly reason: string;
  readonly flags: readonly string[];
}

/** These cannot change what a program computes, beyond what CUDA leaves open. */
// prettier-ignore
export const acceptedFlags: readonly InertFlags[] = [
  {
    reason: "They allow less accurate results, and we give the accurate ones",
    flags: ["--prec-div -prec-div =", "--prec-sqrt -prec-sqrt ="],
  },
  {
    reason: "They tune or describe GPU machine code",
    flags: [
      "--gpu-code -code =", "--maxrregcount -maxrregcount =", "--ptxas-options -Xptxas =", "--nvlink-options -Xnvlink =",
      "--opencc-options -Xopencc =", "-po =", "--cudafe-options -Xcudafe =", "--fatbin-options -Xfatbin =", "-Xcicc =",
      "--entries -e =", "--optimization-info -opt-info =", "--Ofast-compile -Ofc =", "--dopt -dopt =",
      "--gen-opt-lto -gen-opt-lto", "--restrict -restrict",
      "--extra-device-vectorization -extra-device-vectorization", "--keep-device-functions -keep-device-functions",
      "--source-in-ptx -src-in-ptx", "--resource-usage -res-usage",
      "--no-compress -no-compress", "--compress-mode -compress-mode =", "--jump-table-density -jtd =",
      "--relocatable-ptx -reloc-ptx", "--device-stack-protector -device-stack-protector =", "--abi -abi =",
      "--frandom-seed -frandom-seed =", "--open64 -open64", "--nvvm -nvvm",
    ],
  },
  {
    reason: "The runtime is always linked, and device code needs no link step",
    flags: [
      "--link -link", "--cudart -cudart =", "--cudadevrt -cudadevrt =", "--no-device-link -nodlink", "--m64 -m64",
      "--static-global-template-stub -static-global-template-stub =",
      "--device-entity-has-hidden-visibility -device-entity-has-hidden-visibility =",
    ],
  },
  {
    reason: "They concern the checks and messages of nvcc's own front end",
    flags: [
      "--Wreorder -Wreorder", "--Wdefault-stream-launch -Wdefault-stream-launch",
      "--Wmissing-launch-bounds -Wmissing-launch-bounds", "--Wext-lambda-captures-this -Wext-lambda-captures-this",
      "--Wno-deprecated-gpu-targets -Wno-deprecated-gpu-targets", "--display-error-number -err-no",
      "--no-display-error-number -no-err-no", "--diag-error -diag-error =", "--diag-suppress -diag-suppress =",
      "--diag-warn -diag-warn =", "--brief-diagnostics -brief-diag =",
      "--no-host-device-initializer-list -nohdinitlist", "--no-host-device-move-forward -nohdmoveforward",
      "--allow-unsupported-compiler -allow-unsupported-compiler", "--host-compilation -host-compilation =",
    ],
  },
  {
    reason: "They concern how nvcc finds and runs its own tools, or other systems",
    flags: [
      "--threads -t =", "--split-compile -split-compile =", "--split-compile-extended -split-compile-extended =",
      "--jobserver -jobserver", "--objdir-as-tempdir -objtemp", "--dont-use-profile -noprof",
      "--libdevice-directory -ldir =", "--target-directory -target-dir =", "--use-local-env -use-local-env",
      "--force-cl-env-setup -force-cl-env-setup", "--input-drive-prefix -idp =", "--dependency-drive-prefix -ddp =",
      "--drive-prefix -dp =", "--no-align-double", "--qpp-config -qpp-config =",
      "--target-cpu-architecture -target-cpu-arch =",
    ],
  },
];

// prettier-ignore
export const refusedFlags: readonly InertFlags[] = [
  {
    reason: "no GPU code is produced",
    flags: [
      "--ptx -ptx", "--cubin -cubin", "--fatbin -fatbin", "--optix-ir -optix-ir", "--ltoir -ltoir",
      "--gpu -gpu", "--compile-as-tools-patch -astoolspatch", "--fdevice-syntax-only -fdevice-syntax-only",
      "--host-linker-script -hls =", "--augment-host-linker-script -aug-hls", "--sanitize -sanitize =",
    ],
  },
  {
    reason: "nvcc's own steps do not take place",
    flags: ["--dryrun -dryrun", "--clean-targets -clean", "--time -time =", "--fdevice-time-trace -fdevice-time-trace ="],
  },
];
