// The header from C++.
#include <gyre.h>

#include <memory>
#include <string>

int main() {
    gyre_runtime *made;
    gyre_options options{};
    options.virtual_time = true;
    if (gyre_new(&options, &made) < 0) return 1;
    std::unique_ptr<gyre_runtime, decltype(&gyre_free)> runtime(made, gyre_free);

    std::string heard;
    auto hear = [](gyre_request *request, void *context) {
        *static_cast<std::string *>(context) = gyre_argument(request, 0).data;
    };
    gyre_define(runtime.get(), "hear", hear, &heard);
    gyre_eval(runtime.get(), "setTimeout(hear, 1000, 'later')", nullptr);
    gyre_run(runtime.get());
    return heard != "later";
}
