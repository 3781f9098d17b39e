/* Where the system keeps its time zones. */
#ifndef GYRE_PLATFORM_POSIX_ZONE_H
#define GYRE_PLATFORM_POSIX_ZONE_H

#define ZONE_FOLDER "/usr/share/zoneinfo/"
#define SYSTEM_ZONE_FILE "/etc/localtime"

/* The file that a zone's path leads to, through links, for the caller to free. NULL if none. */
char *zone_file_behind(const char *path);

#endif
