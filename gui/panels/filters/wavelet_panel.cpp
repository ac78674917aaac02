#include "gui/panels/filters/wavelet_panel.h"

#include "gui/text.h"

namespace daub::gui {

WaveletPanel::WaveletPanel(FilterContext context) : FilterPanel(context, filterNamed("wavelet")) {
    connect(addButton(column(), "transformFile", tr("Transform a file…"),
                      tr("The forward or inverse transform of a volume or an image, from file to file.")),
            &QPushButton::clicked, this, &WaveletPanel::transformFile);
}

void WaveletPanel::refresh() {
    FilterPanel::refresh();
    const auto& wavelet = settings().of<WaveletSettings>();
    const bool denoised = wavelet.result == WaveletResult::Denoised;
    const bool denoising = denoised || settings().prefilter == Prefilter::Wavelet;
    control("wavelet-threshold").setEnabled(denoising);
    control("wavelet-shrinkage").setEnabled(denoising);
    control("wavelet-radius")
        .setEnabled(!denoised && (wavelet.result != WaveletResult::Coefficients || wavelet.asFeature));
}

void WaveletPanel::transformFile() {
    if (!mDialog) {
        mDialog = new TransformDialog(context().dialogs, settings().of<WaveletSettings>(), this);
    }
    if (mDialog->exec() != QDialog::Accepted) {
        return;
    }
    const TransformRequest transform = mDialog->request();
    const QString name = context().dialogs.askWhereToSave(
        tr("Save Transform"), transform.inverse ? "-inverse" : "-wavelet",
        {{"NumPy array", {".npy"}}, {"Floating-point TIFF", {".tif", ".tiff"}}}, mDialog->input());
    if (name.isEmpty()) {
        return;
    }
    writeFile(name, [transform, input = toPath(mDialog->input()), output = toPath(name)](FilterRun& run,
                                                                                         const Monitor&) {
        std::string summary;
        run.withBackend(
            [&](Backend& backend) { summary = daub::transformFile(backend, input, output, transform); });
        return toQString(summary);
    });
}

} // namespace daub::gui
