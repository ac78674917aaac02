// How colours are seen, from the published formulas.
#pragma once

#include <QColor>
#include <QVector3D>

#include <algorithm>
#include <array>
#include <cmath>

namespace daub::gui {

using ColourMatrix = std::array<QVector3D, 3>;

inline QVector3D transformed(const ColourMatrix& rows, QVector3D light) {
    return {QVector3D::dotProduct(rows[0], light), QVector3D::dotProduct(rows[1], light),
            QVector3D::dotProduct(rows[2], light)};
}

inline QVector3D linearRgb(const QColor& colour) {
    const auto linear = [](float value) {
        return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    };
    return {linear(colour.redF()), linear(colour.greenF()), linear(colour.blueF())};
}

inline QVector3D xyzOf(QVector3D light) {
    return transformed(
        {{{0.4124F, 0.3576F, 0.1805F}, {0.2126F, 0.7152F, 0.0722F}, {0.0193F, 0.1192F, 0.9505F}}}, light);
}

/// WCAG 2's, from 1 to 21.
inline double contrastRatio(const QColor& a, const QColor& b) {
    const double ratio = (xyzOf(linearRgb(a)).y() + 0.05) / (xyzOf(linearRgb(b)).y() + 0.05);
    return std::max(ratio, 1 / ratio);
}

struct Vision {
    const char* name;
    ColourMatrix matrix; ///< On linear RGB.

    /// In CIELAB, where a distance of about 2.3 is just noticeable.
    QVector3D sees(const QColor& colour) const {
        QVector3D light = transformed(matrix, linearRgb(colour));
        for (int channel = 0; channel < 3; ++channel) {
            light[channel] = std::clamp(light[channel], 0.0F, 1.0F);
        }
        const QVector3D xyz = xyzOf(light) / xyzOf({1, 1, 1});
        const auto f = [](float t) { return t > 0.008856F ? std::cbrt(t) : 7.787F * t + 16.0F / 116; };
        return {116 * f(xyz.y()) - 16, 500 * (f(xyz.x()) - f(xyz.y())), 200 * (f(xyz.y()) - f(xyz.z()))};
    }
};

/// The dichromats' matrices are those of Machado, Oliveira and Fernandes (2009) at full severity.
inline constexpr Vision visions[] = {{"normal vision", {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}},
                                     {"protanopia",
                                      {{{0.152286F, 1.052583F, -0.204868F},
                                        {0.114503F, 0.786281F, 0.099216F},
                                        {-0.003882F, -0.048116F, 1.051998F}}}},
                                     {"deuteranopia",
                                      {{{0.367322F, 0.860646F, -0.227968F},
                                        {0.280085F, 0.672501F, 0.047413F},
                                        {-0.011820F, 0.042940F, 0.968881F}}}},
                                     {"tritanopia",
                                      {{{1.255528F, -0.076749F, -0.178779F},
                                        {-0.078411F, 0.930809F, 0.147602F},
                                        {0.004733F, 0.691367F, 0.303900F}}}}};

} // namespace daub::gui
