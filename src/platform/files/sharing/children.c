/* Prepares the disk for a child process, which cannot see the view. New files under the temporary
 * folder are moved to the disk. Any other change stays unseen, and the first is named in a
 * warning. */
#include "platform/files/sharing/export.h"
#include "platform/files/sharing/private_files.h"

/* What ends a file's name in a shell's command or a script. */
#define NAME_ENDS " \t\r\n'\"`;|&<>()$*?,=:\\"

static void note_unseen(PrivateFiles *self, const char *path) {
    if (!self->unseen.size) bytes_append_text(&self->unseen, path);
}

static bool is_below(const View *view, const char *path) {
    return view->below->stat(view->below, LINK_AT(path), &(FileStatus){0}) != -ENOENT;
}

static void share_entry(PrivateFiles *self, Inode *folder, const char *name, Table *exported) {
    const Inode *inode = folder_entry(folder, name)->inode;
    Bytes real = {0};
    folder_disk_path(folder, name, &real);
    const char *path = bytes_text(&real);
    bool exists = is_below(&self->view, path);

    if (inode ? inode->disk_path && exists && strcmp(inode->disk_path, path) == 0 : !exists) {
        folder_forget(folder, name); /* the program has undone its change */
    } else if (inode && !exists && claims_take(&self->claims, path)) {
        if (export_entry(&self->view, folder, name, exported) < 0) note_unseen(self, path);
    } else if (inode || !claims_cover(&self->claims, path)) {
        note_unseen(self, path);
    }
    bytes_free(&real);
}

static void share_entries(PrivateFiles *self, Inode *folder, Table *exported) {
    Bytes changed = {0}; /* a listing, since sharing takes entries out of the table */
    for (size_t i = 0; i < folder->entries.capacity; i++) {
        for (const Entry *entry = folder->entries.slots[i].value; entry; entry = entry->next)
            if (entry->is_change) listing_append(&changed, 0, entry->name);
    }
    if (changed.failed) note_unseen(self, folder->disk_path);
    for (const char *name = NULL; !changed.failed && (name = listing_next(&changed, name));)
        share_entry(self, folder, name, exported);
    bytes_free(&changed);
}

static void share_new_files(PrivateFiles *self) {
    Table exported = {0};
    list_for_each (link, &self->view.inodes) {
        Inode *inode = container_of(link, Inode, link);
        if (inode->disk_path && !inode->is_removed) share_entries(self, inode, &exported);
    }
    table_free_with_values(&exported);
}

static void note_changed_files(PrivateFiles *self) {
    list_for_each (link, &self->view.inodes) {
        const Inode *inode = container_of(link, Inode, link);
        if (inode->disk_path && inode->is_changed && !claims_cover(&self->claims, inode->disk_path))
            note_unseen(self, inode->disk_path);
    }
}

/* If an argument names a path in the temporary folder that does not exist yet, the child is
 * probably meant to create it. Claiming it now has it removed when the run ends. */
static void claim_names_in(PrivateFiles *self, const char *argument) {
    const Bytes *folder = &self->claims.folder_alias;
    for (const char *at = argument; (at = strstr(at, folder->data)); at++) {
        if (at[folder->size] != '/' || (at > argument && !strchr(NAME_ENDS, at[-1]))) continue;
        const char *name = at + folder->size + 1;
        Bytes path = {0};
        bytes_printf(&path, "%s/%.*s", bytes_text(&self->claims.folder),
                     (int)strcspn(name, "/" NAME_ENDS), name);
        if (!path.failed && !is_below(&self->view, path.data))
            claims_take(&self->claims, path.data);
        bytes_free(&path);
    }
}

/* Moves the process to the view's current folder, which the child inherits. If the disk lacks that
 * folder, the child starts in a removed one, so that it cannot write to the wrong place. */
static void enter_current_folder(PrivateFiles *self) {
    Files *disk = self->view.files.disk;
    const Inode *current = self->view.current_folder;
    if (current->disk_path && !current->is_removed && disk->chdir(disk, current->disk_path) == 0)
        return;
    Bytes empty = {0};
    bytes_printf(&empty, "%s/gyre-XXXXXX", self->claims.folder_alias.data);
    if (!empty.failed && disk->mkdtemp(disk, empty.data) == 0) {
        disk->chdir(disk, empty.data);
        disk->rmdir(disk, empty.data);
    } else {
        disk->chdir(disk, "/proc");
    }
    bytes_free(&empty);
}

void watch_disk_too(View *view, ViewWatch *watch) {
    Bytes path = {0};
    if (!watch->watch->on_disk &&
        view->files.locate(&view->files, bytes_text(&watch->path), &path) == 0)
        view->files.disk->watch(view->files.disk, path.data, watch->watch);
    bytes_free(&path);
}

const char *share_with_child(Files *files, const ChildFiles *child) {
    PrivateFiles *self = private_files_of(files);
    View *view = &self->view;
    view->below_may_change = true;
    bytes_free(&self->unseen);

    share_new_files(self);
    for (size_t i = 0; i < child->descriptor_count; i++)
        export_descriptor(view, child->descriptors[i]);
    note_changed_files(self);
    for (char *const *argument = child->arguments; argument && *argument; argument++)
        claim_names_in(self, *argument);
    enter_current_folder(self);
    list_for_each (link, &view->watches)
        watch_disk_too(view, container_of(link, ViewWatch, link));
    return self->unseen.failed ? "a file" : self->unseen.data;
}
