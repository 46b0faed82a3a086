// The settings of the lwIP whose applications are measured. The rest are lwIP's defaults.
#pragma once

#include <lwip_private_names.h>

#define NO_SYS 1
#define SYS_LIGHTWEIGHT_PROT 0
#define LWIP_NETCONN 0
#define LWIP_SOCKET 0
#define LWIP_STATS 0
#define TCP_QUEUE_OOSEQ 0

// As in ESP-IDF, and so the heap's meter sees every buffer.
#define MEM_LIBC_MALLOC 1
#define MEMP_MEM_MALLOC 1
#define MEM_ALIGNMENT __SIZEOF_POINTER__

#define LWIP_SNMP 1
#ifndef LWIP_DNS
#define LWIP_DNS 1
#endif

// The defaults would take 1.4 KB of static RAM from every other case.
#define DNS_TABLE_SIZE 1
#define DNS_MAX_NAME_LENGTH 64
#define SMTP_MAX_SERVERNAME_LEN 15

#define SNTP_STARTUP_DELAY 0
#define SNTP_SET_SYSTEM_TIME_US espbench_lwip_set_time
#ifndef __cplusplus
void espbench_lwip_set_time(unsigned seconds, unsigned microseconds);
#endif
