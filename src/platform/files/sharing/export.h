/* Moving files out of a view and onto the disk. Both give 0 or a negative errno. */
#ifndef GYRE_PLATFORM_FILES_SHARING_EXPORT_H
#define GYRE_PLATFORM_FILES_SHARING_EXPORT_H

#include "platform/files/simulated/view.h"

/* Writes out a name that the disk does not have in that folder, with all that is under it. From
 * then on the view shows the disk's, and the descriptors that are open there are the kernel's.
 * `exported` begins empty, and keeps hard links together across calls; free it with its values. */
int export_entry(View *view, Inode *folder, const char *name, Table *exported);

/* Prepares a descriptor of the view for a child to inherit: the kernel's descriptor of that number
 * then reads the same bytes. What the child writes to it is lost, so a file that is open for
 * writing is marked as changed, which leads to a warning. */
int export_descriptor(View *view, int fd);

#endif
