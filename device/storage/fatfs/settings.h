// FatFs's options: ESP-IDF's defaults, without the locks and the clock that need its system.
#pragma once

#define FFCONF_DEF 86604  // The revision that they are for, R0.13c.

#define FF_CODE_PAGE 437
#define FF_MIN_SS 4096
#define FF_MAX_SS 4096
#define FF_VOLUMES 1
#define FF_FS_EXFAT 0
#define FF_FS_READONLY 0
#define FF_FS_RPATH 0
#define FF_USE_LFN 0
#define FF_FS_TINY 0  // A sector's buffer for each file: CONFIG_FATFS_PER_FILE_CACHE.

#define FF_FS_NORTC 1
#define FF_NORTC_YEAR 2022
#define FF_NORTC_MON 1
#define FF_NORTC_MDAY 1

// All other options are 0, as the preprocessor takes a name that is not defined.
