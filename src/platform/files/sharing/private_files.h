/* A view of the disk, for a program that may start children.
 *
 * A child sees only the disk. So when one starts, what the program has added under the temporary
 * folder is claimed and moved there. From then on, the calls on claimed paths go to the disk. */
#ifndef GYRE_PLATFORM_FILES_SHARING_PRIVATE_FILES_H
#define GYRE_PLATFORM_FILES_SHARING_PRIVATE_FILES_H

#include "platform/files/sharing/claims.h"
#include "platform/files/simulated/view.h"

typedef struct PrivateFiles {
    View view;
    Files unclaimed; /* the disk, without what other runs have claimed */
    Claims claims;
    Bytes unseen;    /* a change that the last child could not see */
    unsigned stages; /* counts the names that were made up for renames */
} PrivateFiles;

static inline PrivateFiles *private_files_of(Files *files) {
    return container_of(files, PrivateFiles, view.files);
}

/* children.c */
const char *share_with_child(Files *files, const ChildFiles *child);
/* Lets a watch hear of what happens on the disk too. */
void watch_disk_too(View *view, ViewWatch *watch);

#endif
