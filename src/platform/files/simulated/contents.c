#include "platform/files/simulated/contents.h"

#include <errno.h>
#include <stdlib.h>

/* How much of a transfer lies in the page where it begins. */
static size_t size_in_page(size_t size, uint64_t position) {
    size_t room = CONTENTS_PAGE_SIZE - position % CONTENTS_PAGE_SIZE;
    return size < room ? size : room;
}

static int read_original(const Contents *contents, Original original, char *data, size_t size,
                         uint64_t position) {
    memset(data, 0, size);
    if (position >= contents->original_size) return 0;
    if (original.fd < 0) return original.fd;
    if (size > contents->original_size - position) size = contents->original_size - position;
    ssize_t count =
        original.files->read(original.files, original.fd, data, size, (int64_t)position);
    return count < 0 ? (int)count : 0;
}

int contents_read(const Contents *contents, Original original, char *data, size_t size,
                  uint64_t position) {
    int status = 0;
    for (size_t part; size > 0 && status == 0; data += part, position += part, size -= part) {
        part = size_in_page(size, position);
        const char *page = table_get(&contents->pages, position / CONTENTS_PAGE_SIZE);
        if (page)
            memcpy(data, page + position % CONTENTS_PAGE_SIZE, part);
        else
            status = read_original(contents, original, data, part, position);
    }
    return status;
}

static int add_page(Contents *contents, Original original, uint64_t number, char **page) {
    *page = malloc(CONTENTS_PAGE_SIZE);
    if (!*page) return -ENOSPC;
    int status =
        read_original(contents, original, *page, CONTENTS_PAGE_SIZE, number * CONTENTS_PAGE_SIZE);
    if (status == 0 && !table_put(&contents->pages, number, *page)) status = -ENOSPC;
    if (status < 0) free(*page);
    return status;
}

int contents_write(Contents *contents, Original original, const char *data, size_t size,
                   uint64_t position) {
    for (size_t part; size > 0; data += part, position += part, size -= part) {
        part = size_in_page(size, position);
        uint64_t number = position / CONTENTS_PAGE_SIZE;
        char *page = table_get(&contents->pages, number);
        int status = page ? 0 : add_page(contents, original, number, &page);
        if (status < 0) return status;
        memcpy(page + position % CONTENTS_PAGE_SIZE, data, part);
    }
    return 0;
}

void contents_truncate(Contents *contents, uint64_t size) {
    if (contents->original_size > size) contents->original_size = size;
    Table *pages = &contents->pages;
    if (size == 0) {
        table_free_with_values(pages);
        return;
    }
    for (size_t i = 0; i < pages->capacity; i++) {
        /* A removal may move another page into the slot. */
        while (pages->slots[i].value && pages->slots[i].key * CONTENTS_PAGE_SIZE >= size)
            free(table_remove(pages, pages->slots[i].key));
    }
    char *last = table_get(pages, size / CONTENTS_PAGE_SIZE);
    if (last) memset(last + size % CONTENTS_PAGE_SIZE, 0, size_in_page(CONTENTS_PAGE_SIZE, size));
}
