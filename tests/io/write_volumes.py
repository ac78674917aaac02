"""Writes the volumes that volume_files_test.cpp reads, with the libraries that people use.

Usage: write_volumes.py FOLDER. For each file under volumes/, volume-facts/ has its values in the
order TCZYX, and the rest in a JSON file.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import h5py
import mrcfile
import nibabel
import numpy as np
import pydicom
import tifffile
import zarr
from PIL import Image

ROOT = Path(sys.argv[1]).resolve()
RANDOM = np.random.default_rng(3)
LENGTHS = {"T": 2, "C": 3, "Z": 5, "Y": 22, "X": 35}
SIDES = [0.25, 0.5, 2.0]
CHANNELS = ["DAPI", "GFP <µ>", "Cy5"]


def noise(axes, dtype="u2", **lengths):
    shape = [(LENGTHS | lengths)[axis] for axis in axes]
    if np.dtype(dtype).kind == "f":
        return RANDOM.normal(0, 50, shape).astype(dtype)
    limits = np.iinfo(dtype)
    return RANDOM.integers(max(limits.min, -70000), min(limits.max, 70000), shape).astype(dtype)


def expect(name, values, axes, sides=None, unit="µm", **more):
    missing = [axis for axis in "TCZYX" if axis not in axes]
    whole = np.reshape(values, values.shape + (1,) * len(missing))
    order = [(list(axes) + missing).index(axis) for axis in "TCZYX"]
    np.save(ROOT / "volume-facts" / f"{name}.npy", whole.transpose(order).astype("f8").ravel())
    more["shape"] = whole.transpose(order).shape
    spacing = {"sides": sides, "unit": unit} if sides else {}
    (ROOT / "volume-facts" / f"{name}.json").write_text(json.dumps(spacing | more))
    return name


def write_tiffs():
    physical = {f"PhysicalSize{axis}": side for axis, side in zip("XYZ", SIDES, strict=True)}
    for axes, dtype, options in [
        ("TCZYX", "u2", {}),
        ("ZCYX", "f4", {"compression": "zlib", "tile": (16, 16)}),
        ("CTZYX", "i2", {"byteorder": ">", "bigtiff": True}),
        ("CYX", "u1", {}),
    ]:
        values = noise(axes, dtype)
        metadata = {"axes": axes, "Channel": {"Name": [name.replace("<", "&lt;") for name in CHANNELS]}}
        name = expect(f"{axes}.ome.tif", values, axes, SIDES, channels=CHANNELS)
        tifffile.imwrite(name, values, photometric="minisblack", metadata=metadata | physical, **options)

    values = noise("ZYX")
    name = expect("mixed-units.ome.tif", values, "ZYX", [250, 500, 2000], "nm")
    units = {"PhysicalSizeX": 250, "PhysicalSizeXUnit": "nm", "axes": "ZYX"}
    tifffile.imwrite(name, values, metadata=physical | units)

    imagej = {"spacing": 2.0, "unit": "um"}
    for axes, options in [("TZCYX", {}), ("ZYX", {"truncate": True}), ("TYX", {}), ("ZYXC", {})]:
        values = noise(axes, "u1")
        metadata = imagej | {"axes": axes.replace("XC", "XS")}
        name = expect(f"imagej-{axes}.tif", values, axes, SIDES)
        tifffile.imwrite(name, values, imagej=True, resolution=(4, 2), metadata=metadata, **options)
    values = noise("CTZYX")
    description = "ImageJ=1.53\nimages=30\nchannels=3\nslices=5\nframes=2\norder=ztc\n"
    name = expect("imagej-order.tif", values, "CTZYX")
    tifffile.imwrite(name, values.reshape(30, 22, 35), description=description, metadata=None)

    values = noise("TZYX", "i4")
    tifffile.imwrite(expect("plain.tif", values, "TZYX"), values)
    values = noise("ZTYX")
    tifffile.imwrite(expect("told-axes.tif", values, "ZTYX", axes_given="ZTYX"), values)


def write_pyramids():
    values = noise("YXC", "u1", Y=96, X=160)
    tiled = {"tile": (32, 32), "photometric": "rgb", "compression": "zlib"}
    with tifffile.TiffWriter(expect("pyramid.ome.tif", values, "YXC", reductions=2)) as file:
        file.write(values, subifds=2, **tiled)
        for step in (2, 4):
            file.write(values[::step, ::step], subfiletype=1, **tiled)
    with tifffile.TiffWriter(expect("overview-first.tif", values, "YXC")) as file:
        file.write(values[::8, ::8], photometric="rgb", metadata=None)
        file.write(values, photometric="rgb", metadata=None)

    # Debian's tifffile cannot write JPEG, and OpenSlide takes plain tiles too.
    aperio = "Aperio Image Library v12\r\n160x96 (32x32)|AppMag = 20|MPP = 0.4990"
    options = {"photometric": "rgb", "metadata": None, "description": aperio}
    with tifffile.TiffWriter(expect("slide.svs", values, "YXC", [0.499] * 3, reductions=1)) as file:
        file.write(values, tile=(32, 32), **options)
        file.write(values[::8, ::8], **options)
        file.write(values[::2, ::2], tile=(32, 32), **options)


def write_zarrs():
    kinds = {"T": "time", "C": "channel"}
    for name, axes, options in [
        ("blosc", "TCZYX", {}),
        ("zstd", "ZYX", {"compressor": zarr.Zstd(), "order": "F"}),
        ("zlib", "CYX", {"compressor": zarr.Zlib(), "dtype": ">u2"}),
    ]:
        values = noise(axes)
        values[..., :8, :8] = 0
        group = zarr.open_group(expect(f"{name}.ome.zarr", values, axes, SIDES, reductions=1))
        datasets = []
        for level, step in enumerate((1, 2)):
            chunks = {"chunks": (2,) * (len(axes) - 2) + (8, 8), "dimension_separator": "/"}
            group.array(level, values[..., ::step, ::step], write_empty_chunks=False, **chunks, **options)
            scale = [{"X": 0.25 * step, "Y": 0.5 * step, "Z": 2}.get(axis, 1) for axis in axes]
            steps = [{"type": "scale", "scale": scale}]
            datasets.append({"path": str(level), "coordinateTransformations": steps})
        described = [
            {"name": axis.lower()}
            | ({"type": kinds[axis]} if axis in kinds else {"type": "space", "unit": "micrometer"})
            for axis in axes
        ]
        group.attrs["multiscales"] = [{"version": "0.4", "axes": described, "datasets": datasets}]
    values = noise("ZYX", "f8")
    zarr.save_array(expect("plain.zarr", values, "ZYX"), values, chunks=(2, 9, 11), compressor=None)

    values = np.arange(2 * 3 * 10 * 14).reshape(2, 3, 10, 14)
    values[..., :5, :7] = 0
    for path in (Path(__file__).parent / "fixtures/zarr-3").iterdir():
        shutil.copytree(path, expect(f"3-{path.name}", values, "CZYX", SIDES, channels=["DAPI", "GFP"]))


def write_hdf5s():
    for axes in ("ZYXC", "TXYZC"):
        values = noise(axes, "f4")
        with h5py.File(expect(f"ilastik-{axes}.h5", values, axes), "w") as file:
            tags = [{"key": axis.lower(), "typeFlags": 2, "resolution": 0} for axis in axes]
            dataset = file.create_dataset("volume/data", data=values, compression="gzip")
            dataset.attrs["axistags"] = json.dumps({"axes": tags})
    values = noise("ZYX")
    with h5py.File(expect("fiji.h5", values, "ZYX", SIDES), "w") as file:
        file.create_dataset("t0/channel0", data=values).attrs["element_size_um"] = SIDES[::-1]


def write_niftis():
    world = [[0, -0.5, 0, 10], [0.25, 0, 0, -20], [0, 0, -2, 30]]
    for name, axes, dtype, kind in [
        ("first.nii", "XYZ", "i2", nibabel.Nifti1Image),
        ("series.nii.gz", "XYZT", "f4", nibabel.Nifti1Image),
        ("second.nii.gz", "XYZ", "u1", nibabel.Nifti2Image),
        ("swapped.nii", "XYZ", ">u2", nibabel.Nifti1Image),
        ("scaled.nii", "XYZ", "f4", nibabel.Nifti1Image),
    ]:
        header = kind.header_class(endianness=">" if name == "swapped.nii" else "<")
        image = kind(noise(axes, dtype), np.array([*world, [0, 0, 0, 1]]), header)
        image.set_data_dtype("i2" if name == "scaled.nii" else dtype)
        image.header.set_xyzt_units("mm")
        nibabel.save(image, name)
        expect(name, nibabel.load(name).get_fdata(), axes, SIDES, "mm", world=sum(world, []))


def write_mrcs():
    for dtype in ("i1", "i2", "u2", "f2", "f4", ">f4"):
        values = noise("ZYX", dtype)
        name = expect(f"{dtype.replace('>', 'big-')}.mrc", values, "ZYX", SIDES, "Å")
        with mrcfile.new(name, values) as file:
            file.voxel_size = tuple(SIDES)
            file.set_extended_header(np.zeros(100, "V1"))


def dicom_of(pixels, **tags):
    data = pydicom.Dataset()
    data.file_meta = pydicom.dataset.FileMetaDataset()
    data.file_meta.TransferSyntaxUID = pydicom.uid.ExplicitVRLittleEndian
    data.is_little_endian, data.is_implicit_VR = True, False
    data.SOPClassUID, data.SOPInstanceUID = pydicom.uid.CTImageStorage, pydicom.uid.generate_uid()
    data.SeriesInstanceUID, data.PhotometricInterpretation = "1.2.3", "MONOCHROME2"
    data.Rows, data.Columns = pixels.shape
    data.SamplesPerPixel, data.PixelRepresentation = 1, 1
    data.BitsAllocated, data.BitsStored, data.HighBit = 16, 16, 15
    data.PixelSpacing, data.PixelData = SIDES[1::-1], pixels.tobytes()
    data.update(tags)
    return data


def write_dicoms():
    values = noise("ZYX", "i2")
    world = [-0.25, 0, 0, -5, 0, -0.5, 0, -6, 0, 0, 2, 7]
    for name in ("series", "series-rle"):
        os.mkdir(expect(name, 2.0 * values - 1024, "ZYX", SIDES, "mm", world=world))
        # Neither the names nor the numbers give the order.
        for number, z in enumerate([3, 0, 4, 1, 2]):
            place = {"ImagePositionPatient": [5, 6, 7 + 2 * z], "ImageOrientationPatient": [1, 0, 0, 0, 1, 0]}
            data = dicom_of(values[z], InstanceNumber=number, RescaleSlope=2, RescaleIntercept=-1024, **place)
            if name == "series-rle":
                data.compress(pydicom.uid.RLELossless, values[z])
            data.save_as(f"{name}/IM{number}", write_like_original=False)
    dicom_of(values[0]).save_as(expect("slice.dcm", values[0], "YX", SIDES, "mm"), write_like_original=False)


def write_others():
    values = noise("ZYX", "u1", Z=11)
    os.mkdir(expect("slices", values, "ZYX"))
    for z, pixels in enumerate(values):
        Image.fromarray(pixels).save(f"slices/z{z}.png")
    np.save(expect("fortran.npy", values, "ZYX"), np.asfortranarray(values))

    values = noise("YXC", "u1")
    Image.fromarray(values).save(expect("picture.jp2", values, "YXC"))
    smooth = np.uint8(np.dstack([*np.mgrid[40:168:2, 30:222:2], np.full((64, 96), 90)]))
    Image.fromarray(smooth).save(ROOT / "smooth.png")
    for name, flags in [("picture.heic", []), ("picture.avif", ["-A"])]:
        command = ["heif-enc", *flags, "-q", "95", ROOT / "smooth.png", "-o", name]
        subprocess.run(command, check=True, capture_output=True)
        expect(name, smooth, "YXC", tolerance=6)


for folder in ("volume-facts", "volumes"):
    (ROOT / folder).mkdir(parents=True)
os.chdir(ROOT / "volumes")
for write in (
    write_tiffs,
    write_pyramids,
    write_zarrs,
    write_hdf5s,
    write_niftis,
    write_mrcs,
    write_dicoms,
    write_others,
):
    write()
