#include "browser/loader/downloads.h"

#define ROUND_TRIP (2 * MILLISECOND)

void download_start(Browser *browser, Download *download, const char *label, const char *url) {
    Loop *loop = browser->loop;
    source_init(loop, &download->source, REACH_PROCESS, label);
    wait_begin(loop, &download->source.wait, WAIT_FETCH, label, url);
    download->requested = loop_peek_time(loop);
    list_append(&browser->downloads.tasks, &download->arrival.link);
}

void download_end(Loop *loop, Download *download) {
    task_cancel(loop, &download->arrival);
    wait_end(loop, &download->source.wait);
}

void downloads_let_arrive(Browser *browser) {
    Loop *loop = browser->loop;
    bool is_busy = browser_next_queue(browser) != NULL;
    while (!queue_is_empty(&browser->downloads)) {
        Download *download = container_of(browser->downloads.tasks.next, Download, arrival.link);
        if (is_busy && loop_peek_time(loop) < download->requested + ROUND_TRIP &&
            !loop_choose_unusual(loop, "a response came early"))
            return;
        source_deliver(loop, &download->source, queue_shift(&browser->downloads));
    }
}
