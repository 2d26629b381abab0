//! Starts Bevy, or says why this machine cannot.

use crate::{Quality, WindowOptions};
use aeolus_level::Preferences;
use bevy::app::ScheduleRunnerPlugin;
use bevy::camera::RenderTarget;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::settings::WgpuSettings;
use bevy::tasks::block_on;
use bevy::window::{ExitCondition, WindowMode};
use bevy::winit::WinitPlugin;

/// The size of the screen, in pixels.
#[derive(Resource)]
pub struct ScreenSize(pub Vec2);

/// What the camera draws to.
#[derive(Resource)]
pub struct Canvas {
    pub target: RenderTarget,
    pub is_offscreen: bool,
    /// What suits the graphics adapter.
    pub usual_quality: Quality,
}

pub fn window_mode(is_full_screen: bool) -> WindowMode {
    if is_full_screen { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed }
}

pub fn chosen_quality(preferences: &Preferences) -> Option<Quality> {
    preferences.high_quality.map(|is_high| if is_high { Quality::High } else { Quality::Low })
}

pub fn start(options: &WindowOptions, preferences: &Preferences) -> Result<App, String> {
    // Held until Bevy has its own, since an X server starts afresh when its last client leaves.
    #[cfg(all(unix, not(target_os = "macos")))]
    let _connection = (!options.offscreen).then(|| connect_to_display(options)).transpose()?;
    let (backends, adapter) = find_adapter(options)?;
    if adapter == wgpu::DeviceType::Cpu {
        crate::images::note_software_renderer();
    }
    let usual_quality = if adapter == wgpu::DeviceType::Cpu { Quality::Low } else { Quality::High };
    let render_creation = WgpuSettings { backends: Some(backends), ..default() }.into();

    let [width, height] = options.size.unwrap_or(preferences.resolution);
    let window = Window {
        title: options.title.as_deref().unwrap_or("Aeolus").to_owned(),
        name: Some("aeolus".to_owned()),
        resolution: (width, height).into(),
        mode: window_mode(preferences.full_screen && options.size.is_none()),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(LogPlugin { level: Level::ERROR, ..default() })
        // Otherwise things are missing from the first frames, and from a screenshot.
        .set(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
        .set(WindowPlugin {
            primary_window: (!options.offscreen).then_some(window),
            exit_condition: if options.offscreen { ExitCondition::DontExit } else { ExitCondition::OnAllClosed },
            ..default()
        });
    let mut app = App::new();
    let target = if options.offscreen {
        app.add_plugins((plugins.disable::<WinitPlugin>(), ScheduleRunnerPlugin::run_loop(std::time::Duration::ZERO)));
        let image = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
        RenderTarget::from(app.world_mut().resource_mut::<Assets<Image>>().add(image))
    } else {
        app.add_plugins(plugins);
        RenderTarget::default()
    };
    app.insert_resource(Canvas { target, is_offscreen: options.offscreen, usual_quality })
        .insert_resource(ScreenSize(UVec2::new(width, height).as_vec2()))
        .insert_resource(options.quality.or(chosen_quality(preferences)).unwrap_or(usual_quality));
    Ok(app)
}

/// The backends to choose from, and the kind of their best adapter. A backend may offer an adapter that it cannot open, as
/// DirectX does under Wine, and Bevy would panic on that.
fn find_adapter(options: &WindowOptions) -> Result<(wgpu::Backends, wgpu::DeviceType), String> {
    let request = wgpu::RequestAdapterOptions { power_preference: wgpu::PowerPreference::HighPerformance, ..default() };
    let advice = "there is no graphics adapter; install your card's Vulkan, Metal or DirectX 12 driver (on Debian and Ubuntu, \
         `mesa-vulkan-drivers` works with no card at all)";
    let usual = wgpu::InstanceDescriptor::new_without_display_handle_from_env;
    let mut backends = usual().backends;
    loop {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..usual() });
        let adapter = block_on(instance.request_adapter(&request)).map_err(|_| {
            format!("{advice}{}", if options.is_shipped { "" } else { ", or use `aeolus run`, which needs none" })
        })?;
        let device = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..default() };
        if block_on(adapter.request_device(&device)).is_ok() {
            return Ok((backends, adapter.get_info().device_type));
        }
        backends.remove(adapter.get_info().backend.into());
    }
}

/// Bevy panics if winit cannot reach the display, and winit can be asked only once. So this asks the libraries that
/// winit will, in its order.
#[cfg(all(unix, not(target_os = "macos")))]
fn connect_to_display(options: &WindowOptions) -> Result<Option<x11rb::xcb_ffi::XCBConnection>, String> {
    let advice = if options.is_shipped {
        "start it from a desktop"
    } else {
        "start it from a desktop or under `xvfb-run`, add `--offscreen --screenshot FILE`, or use `aeolus run`, which needs none"
    };
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let refusal = || format!("the display cannot be opened; {advice}");
    if is_set("WAYLAND_SOCKET") {
        // That is good for one connection only.
        return Ok(None);
    } else if is_set("WAYLAND_DISPLAY") {
        return wayland_client::Connection::connect_to_env().map(|_| None).map_err(|_| refusal());
    } else if !is_set("DISPLAY") {
        return Err(format!("there is no display to open a window on; {advice}"));
    }
    let libraries = [
        ("libX11.so.6", x11_dl::xlib::Xlib::open().is_ok()),
        ("libXcursor.so.1", x11_dl::xcursor::Xcursor::open().is_ok()),
        ("libX11-xcb.so.1", x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()),
        ("libXi.so.6", x11_dl::xinput2::XInput2::open().is_ok()),
        ("libxkbcommon-x11.so", xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
    ];
    if let Some((library, _)) = libraries.into_iter().find(|(_, is_there)| !is_there) {
        return Err(format!(
            "the system library {library} is missing; on Debian and Ubuntu, install `libxkbcommon-x11-0 libxcursor1 libxi6`"
        ));
    }
    let (connection, _) = x11rb::xcb_ffi::XCBConnection::connect(None).map_err(|_| refusal())?;
    Ok(Some(connection))
}
