"""The Apple II's and IIGS's disks, archives and program files."""
