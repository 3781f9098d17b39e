/* The calls that change files. Each goes to the disk if its path is claimed, or else to the view.
 */
#include "platform/files/sharing/private_files.h"

#include <stdlib.h>

#include "platform/files/sharing/export.h"

/* A path on the disk, if the call goes there. */
typedef struct Route {
    char path[PATH_MAX];
} Route;

static bool route_place(PrivateFiles *self, const Place *place, bool creates, Route *route) {
    if (!place->folder) return false;
    const Entry *entry = folder_entry(place->folder, place->name);
    bool is_name = place->kind == PLACE_NAME;
    const Inode *folder = is_name ? place->folder : place->inode;
    if (!folder->disk_path || folder->is_removed || (entry && entry->is_change)) return false;

    int size = snprintf(route->path, sizeof route->path, "%s%s%s", folder->disk_path,
                        is_name ? "/" : "", place->name);
    if (size + 1 >= (int)sizeof route->path) return false;
    bool is_claimed = creates && !place->inode ? claims_take(&self->claims, route->path)
                                               : claims_cover(&self->claims, route->path);
    if (place->has_slash) memcpy(route->path + size, "/", sizeof "/");
    return is_claimed;
}

/* Symbolic links are resolved in the view and not by the kernel, since one may lead out of a
 * claimed folder. */
static bool route_path(Files *files, const char *path, Follow follow, bool creates, Route *route) {
    PrivateFiles *self = private_files_of(files);
    Place place;
    return self->view.below_may_change && view_walk(&self->view, path, follow, &place) == 0 &&
           (place.kind == PLACE_NAME || follow != FOLLOW_NEVER) &&
           route_place(self, &place, creates, route);
}

static bool route_name(Files *files, const char *path, bool creates, Route *route) {
    return route_path(files, path, FOLLOW_NEVER, creates, route);
}

/* Rewrites the target, if the call goes to the disk. */
static bool route_target(Files *files, FileTarget *target, Route *route) {
    PrivateFiles *self = private_files_of(files);
    if (target->path) {
        Follow follow = target->is_link ? FOLLOW_AT_SLASH : FOLLOW_ALWAYS;
        if (!route_path(files, target->path, follow, false, route)) return false;
        target->path = route->path;
        return true;
    }
    if (!self->view.below_may_change || view_open_file(&self->view, target->fd)) return false;
    Bytes real = {0};
    (void)snprintf(route->path, sizeof route->path, "/proc/self/fd/%d", target->fd);
    bool is_claimed = files->disk->readlink(files->disk, route->path, &real) == 0 &&
                      claims_cover(&self->claims, real.data);
    bytes_free(&real);
    return is_claimed;
}

static int private_open(Files *files, const char *path, int flags, uint32_t mode) {
    Route route;
    if (!route_path(files, path, follow_to_open(flags), flags & O_CREAT, &route))
        return view_open(files, path, flags, mode);
    return files->disk->open(files->disk, route.path, flags | O_NOFOLLOW, mode);
}

static int private_chmod(Files *files, FileTarget target, uint32_t mode) {
    Route route;
    if (!route_target(files, &target, &route)) return view_chmod(files, target, mode);
    return files->disk->chmod(files->disk, target, mode);
}

static int private_chown(Files *files, FileTarget target, uint32_t user, uint32_t group) {
    Route route;
    if (!route_target(files, &target, &route)) return view_chown(files, target, user, group);
    return files->disk->chown(files->disk, target, user, group);
}

static int private_utimes(Files *files, FileTarget target, const struct timespec times[2]) {
    Route route;
    if (!route_target(files, &target, &route)) return view_utimes(files, target, times);
    return files->disk->utimes(files->disk, target, times);
}

static int private_mkdir(Files *files, const char *path, uint32_t mode) {
    Route route;
    if (!route_name(files, path, true, &route)) return view_mkdir(files, path, mode);
    return files->disk->mkdir(files->disk, route.path, mode);
}

static int private_symlink(Files *files, const char *text, const char *path) {
    Route route;
    if (!route_name(files, path, true, &route)) return view_symlink(files, text, path);
    return files->disk->symlink(files->disk, text, route.path);
}

static int private_mksock(Files *files, const char *path) {
    Route route;
    if (!route_name(files, path, true, &route)) return view_mksock(files, path);
    return files->disk->mksock(files->disk, route.path);
}

static int private_unlink(Files *files, const char *path) {
    Route route;
    if (!route_name(files, path, false, &route)) return view_unlink(files, path);
    return files->disk->unlink(files->disk, route.path);
}

static int private_rmdir(Files *files, const char *path) {
    Route route;
    if (!route_name(files, path, false, &route)) return view_rmdir(files, path);
    return files->disk->rmdir(files->disk, route.path);
}

/* A hard link from a claimed path to an unclaimed file is refused. Writing through it would change
 * a real file that is not the run's. */
static int private_link(Files *files, const char *from_path, const char *to_path) {
    Route from, to;
    if (!route_name(files, to_path, true, &to)) return view_link(files, from_path, to_path);
    if (route_path(files, from_path, FOLLOW_AT_SLASH, false, &from))
        return files->disk->link(files->disk, from.path, to.path);
    int status = view_find(view_of(files), LINK_AT(from_path), &(Place){0});
    return status < 0 ? status : -EXDEV;
}

/* A rename between the disk and the view takes two steps, through a temporary name that is claimed
 * for it. That name is called the stage. */
static bool claim_stage(PrivateFiles *self, Route *stage) {
    (void)snprintf(stage->path, sizeof stage->path, "%s/.gyre-%d-%u",
                   bytes_text(&self->claims.folder), (int)getpid(), ++self->stages);
    return claims_take(&self->claims, stage->path);
}

static int rename_into_view(Files *files, const Route *from, const char *to) {
    Route stage;
    if (!claim_stage(private_files_of(files), &stage)) return -EXDEV;
    int status = files->disk->rename(files->disk, from->path, stage.path);
    if (status < 0) return status;
    status = view_rename(files, stage.path, to);
    if (status < 0) files->disk->rename(files->disk, stage.path, from->path);
    return status;
}

static int rename_onto_disk(Files *files, const char *from, const Route *to) {
    Route stage;
    Place place;
    if (!claim_stage(private_files_of(files), &stage)) return -EXDEV;
    int status = view_rename(files, from, stage.path);
    if (status < 0) return status;
    Table exported = {0};
    status = view_walk(view_of(files), stage.path, FOLLOW_NEVER, &place);
    if (status == 0) status = export_entry(view_of(files), place.folder, place.name, &exported);
    table_free_with_values(&exported);
    if (status == 0) status = files->disk->rename(files->disk, stage.path, to->path);
    if (status < 0) view_rename(files, stage.path, from);
    return status;
}

static int private_rename(Files *files, const char *from_path, const char *to_path) {
    Route from, to;
    bool is_from_disk = route_name(files, from_path, false, &from);
    if (!route_name(files, to_path, true, &to))
        return is_from_disk ? rename_into_view(files, &from, to_path)
                            : view_rename(files, from_path, to_path);
    return is_from_disk ? files->disk->rename(files->disk, from.path, to.path)
                        : rename_onto_disk(files, from_path, &to);
}

static int private_watch(Files *files, const char *path, FileWatch *watch) {
    int status = view_watch(files, path, watch);
    if (status == 0 && view_of(files)->below_may_change)
        watch_disk_too(view_of(files), watch->in_view);
    return status;
}

static void private_unwatch(Files *files, FileWatch *watch) {
    view_unwatch(files, watch);
    files->disk->unwatch(files->disk, watch);
}

static int unclaimed_stat(Files *files, FileTarget target, FileStatus *file) {
    Claims *claims = &container_of(files, PrivateFiles, unclaimed)->claims;
    int status = files->disk->stat(files->disk, target, file);
    return status == 0 && target.path && claims_hide(claims, target.path) ? -ENOENT : status;
}

static int unclaimed_list(Files *files, FileTarget folder, Bytes *listing) {
    if (!folder.path) return files->disk->list(files->disk, folder, listing);
    Claims *claims = &container_of(files, PrivateFiles, unclaimed)->claims;
    Bytes all = {0}, path = {0};
    int status = files->disk->list(files->disk, folder, &all);
    for (const char *name = NULL; status == 0 && (name = listing_next(&all, name));) {
        bytes_truncate(&path, 0);
        bytes_printf(&path, "%s/%s", folder.path, name);
        if (!claims_hide(claims, bytes_text(&path)))
            listing_append(listing, (unsigned char)name[-1], name);
    }
    bytes_free(&all);
    bytes_free(&path);
    return listing->failed ? -ENOMEM : status;
}

static void private_free(Files *files) {
    PrivateFiles *self = private_files_of(files);
    view_destroy(&self->view);
    claims_free(&self->claims);
    bytes_free(&self->unseen);
    free(self);
}

Files *private_files_new(const Scheduler *scheduler) {
    PrivateFiles *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->unclaimed = *native_files();
    self->unclaimed.stat = unclaimed_stat;
    self->unclaimed.list = unclaimed_list;
    bool has_claims = claims_init(&self->claims);
    Files *files = &self->view.files;
    if (!view_init(&self->view, &self->unclaimed, scheduler) || !has_claims) {
        private_free(files);
        return NULL;
    }
    files->open = private_open;
    files->chmod = private_chmod;
    files->chown = private_chown;
    files->utimes = private_utimes;
    files->mkdir = private_mkdir;
    files->symlink = private_symlink;
    files->mksock = private_mksock;
    files->unlink = private_unlink;
    files->rmdir = private_rmdir;
    files->link = private_link;
    files->rename = private_rename;
    files->watch = private_watch;
    files->unwatch = private_unwatch;
    files->share_with_child = share_with_child;
    files->free = private_free;
    return files;
}
