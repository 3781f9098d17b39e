/* Notices of the program's own changes, as inotify gives them through libuv. */
#include <stdlib.h>

#include "platform/files/simulated/view.h"

/* Like the kernel, it drops a notice that is the same as the last one still unread. */
static void add_notice(ViewWatch *watch, const char *name, Change change) {
    const char *last = watch->unread.size ? watch->unread.data + watch->last_unread : NULL;
    if (watch->unread.failed || (last && last[0] == (char)change && strcmp(last + 1, name) == 0))
        return;
    watch->last_unread = watch->unread.size;
    listing_append(&watch->unread, change, name);
    loop_wake(watch->watch->loop);
}

void view_announce(View *view, const Inode *inode, const char *name, Change change) {
    list_for_each (link, &view->watches) {
        ViewWatch *watch = container_of(link, ViewWatch, link);
        if (watch->inode != inode) continue;
        if (list_is_empty(&watch->noticed_link)) list_append(&view->noticed, &watch->noticed_link);
        add_notice(watch, name ? name : watch->name.data, change);
    }
}

void view_announce_at(View *view, const Place *place, Change change) {
    const Inode *inode = place->inode;
    if (!inode_is_folder(inode))
        view_announce(view, place->folder, place->name, change);
    else if (inode->name)
        view_announce(view, inode->parent, inode->name, change);
    view_announce(view, inode, NULL, change);
}

int view_watch(Files *files, const char *path, FileWatch *outer) {
    View *view = view_of(files);
    Place place;
    int status = view_find(view, FILE_AT(path), &place);
    if (status == 0) status = view_permits(view, place.inode, R_OK);
    if (status < 0) return status;
    ViewWatch *watch = outer->in_view = calloc(1, sizeof *watch);
    if (!watch) return -ENOMEM;
    watch->watch = outer;
    watch->inode = place.inode;
    watch->inode->users++;
    list_append(&view->watches, &watch->link);
    list_init(&watch->noticed_link);
    place_path(&place, &watch->path);
    const char *slash = strrchr(path, '/');
    bytes_append_text(&watch->name, slash ? slash + 1 : path);
    return watch->path.failed || watch->name.failed ? -ENOMEM : 0;
}

void view_unwatch(Files *files, FileWatch *outer) {
    ViewWatch *watch = outer->in_view;
    if (!watch) return;
    outer->in_view = NULL;
    list_remove(&watch->link);
    list_remove(&watch->noticed_link);
    watch->inode->users--;
    inode_collect(watch->inode);
    bytes_free(&watch->path);
    bytes_free(&watch->name);
    bytes_free(&watch->unread);
    free(watch);
}

void view_poll(Files *files, Loop *loop) {
    list_for_each (link, &view_of(files)->noticed) {
        ViewWatch *watch = container_of(link, ViewWatch, noticed_link);
        if (watch->watch->loop != loop) continue;
        list_remove(link);
        const Bytes *unread = &watch->unread;
        for (const char *name = NULL; !unread->failed && (name = listing_next(unread, name));)
            watch->watch->notify(watch->watch, name, name[-1] >= CHANGE_FOLDER_STATUS);
        bytes_free(&watch->unread);
    }
}
